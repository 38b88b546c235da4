"""Decision trees and reinforcement learning in pure Python."""

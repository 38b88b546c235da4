"""The Tree Lab's state: its data, its settings and its links. No pygame."""

"""The chess endgame: is Black lost within three plies? You guess, and so do two trees."""

from game.scenes.chess.scene import ChessScene

open_scene = ChessScene

"""Icons, as SVG paths in a 24 × 24 box."""

from functools import lru_cache

_RING = "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18"
_SPEAKER = "M4 9.5h3L12 5v14l-5-4.5H4z"
_STAR = "M12 2.8l2.8 5.9 6.4.8-4.7 4.5 1.2 6.4-5.7-3.2-5.7 3.2 1.2-6.4-4.7-4.5 6.4-.8z"

_SOLID = {
    "play": "M8 5.5v13L18.5 12z",
    "pause": "M7.5 6h1.5v12H7.5zM15 6h1.5v12H15z",
    "stop": "M7 7h10v10H7z",
    "step": "M6.5 6.5v11L14.5 12zM18 6v12",
    "step-back": "M17.5 6.5v11L9.5 12zM6 6v12",
    "fast": "M4.5 7v10L11 12zM13 7v10l6.5-5z",
    "finish": "M3.5 7.5v9L9.5 12zM11.5 7.5v9l6-4.5zM20.5 6.5v11",
    "star": _STAR,
    "heart": "M12 19.5C2 13 3.5 5 8.2 5.5 10 5.7 11.3 7 12 8.3 12.7 7 14 5.7 15.8"
    " 5.5 20.5 5 22 13 12 19.5z",
}

_OUTLINE = {
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "close": "M6 6l12 12M18 6L6 18",
    "check": "M5 12.5l4.5 4.5L19 7.5",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "left": "M14.5 6l-6 6 6 6",
    "right": "M9.5 6l6 6-6 6",
    "up": "M6 14.5l6-6 6 6",
    "down": "M6 9.5l6 6 6-6",
    "arrow": "M4 12h15M13 6l6 6-6 6",
    "help": "M8.5 9a3.5 3.5 0 1 1 5.2 3.1c-1.1.6-1.7 1.2-1.7 2.4M12 18.5v.1",
    "info": _RING + "M12 11v5.5M12 7.5v.1",
    "warning": "M12 4l9 15.5H3zM12 10v4M12 16.8v.1",
    "clock": _RING + "M12 7v5l3.5 2",
    "steer": "M12 3.5v17M3.5 12h17M9.5 6L12 3.5 14.5 6M9.5 18l2.5 2.5 2.5-2.5"
    "M6 9.5L3.5 12 6 14.5M18 9.5l2.5 2.5-2.5 2.5",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "undo": "M8.5 5L4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
    "redo": "M15.5 5L20 9.5 15.5 14M20 9.5H9.5a5 5 0 0 0 0 10H14",
    "again": "M19.5 13A7.5 7.5 0 1 1 17 6.5L19.5 9M19.5 4v5h-5",
    "download": "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
    "upload": "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 19.5h14",
    "link": "M9.5 14.5l5-5M11 6.5l1.3-1.3a4.5 4.5 0 0 1 6.5 6.5L17.5 13"
    "M13 17.5l-1.3 1.3a4.5 4.5 0 0 1-6.5-6.5L6.5 11",
    "edit": "M4.5 19.5l1-4.5L16 4.5 19.5 8 9 18.5zM13.5 7l3.5 3.5",
    "delete": "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l1 12.5h9l1-12.5",
    "search": "M10.5 4.5a6 6 0 1 0 0 12a6 6 0 1 0 0-12M15 15l5 5",
    "settings": "M4 7h16M4 17h16M9 4v6M15 14v6",
    "table": "M4 5h16v14H4zM4 10h16M10 5v14",
    "chart": "M4 4v16h16M8 15l3.5-5 3 2.5L19 6.5",
    "tree": "M9.5 3.5h5v5h-5zM3.5 15.5h5v5h-5zM15.5 15.5h5v5h-5zM12 8.5V12M6 15.5V12h12v3.5",
    "hint": "M9.5 20.5h5M9.5 17c0-3-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 4.5-3.5 7.5z",
    "lock": "M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
    "flag": "M6 21V4h12l-3 4.5 3 4.5H6",
    "sound": _SPEAKER + "M15.5 9a4.5 4.5 0 0 1 0 6M18.5 6.5a8.5 8.5 0 0 1 0 11",
    "mute": _SPEAKER + "M16 9.5l5 5M21 9.5l-5 5",
    "sweet": "M12 7.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9M7.5 12L2.5 8.5v7zM16.5 12l5-3.5v7z",
}


@lru_cache(maxsize=512)
def icon_shapes(name: str, colour: str) -> str:
    path, fill = (_SOLID[name], colour) if name in _SOLID else (_OUTLINE[name], "none")
    return f'<path d="{path}" fill="{fill}" stroke="{colour}" stroke-width="2"/>'

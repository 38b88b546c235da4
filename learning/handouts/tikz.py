"""A figure in LaTeX, drawn by TikZ, so that a handout is one file."""

from learning.figures.palette import TEXT, rgb
from learning.figures.svg import Shape, Svg
from learning.handouts.latex_text import escape

_WIDEST, _TALLEST = 470, 560  # points
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def tikz(figure: Svg, scale: float) -> str:
    """The figure, at so many points to a pixel, or smaller if it would not fit a page."""
    scale = min(scale, _WIDEST / figure.width, _TALLEST / figure.height)
    corner = _point(figure.width, figure.height, scale)
    return "\n".join(
        [
            r"\begin{tikzpicture}[x=1pt,y=-1pt,inner sep=0pt,line join=round]",
            rf"\useasboundingbox (0,0) rectangle {corner};",
            *(_shape(shape, scale) for shape in figure.shapes),
            r"\end{tikzpicture}",
        ]
    )


def _shape(shape: Shape, scale: float) -> str:
    style, points = shape.style, [_point(x, y, scale) for x, y in shape.points]
    fill = style.get("fill", TEXT)
    if shape.tag == "text":
        size = max(0.5, style["font_size"] * scale)
        font = rf"\sffamily\fontsize{{{size:.2f}}}{{{size:.2f}}}\selectfont"
        font += r"\bfseries" if shape.bold else ""
        look = f"anchor={_ANCHORS[style['text_anchor']]},text={_colour(fill)},font={font}"
        return (
            rf"\node[{look}] at {_point(style['x'], style['y'], scale)} {{{escape(shape.text)}}};"
        )
    options = [] if fill == "none" else [f"fill={_colour(fill)}"]
    if "stroke" in style:
        options.append(f"draw={_colour(style['stroke'])}")
        options.append(f"line width={style.get('stroke_width', 1) * scale:.2f}pt")
        options += ["dashed"] * ("stroke_dasharray" in style)
    if shape.tag == "rect":
        x, y, w, h = (style[name] for name in ("x", "y", "width", "height"))
        if radius := min(style.get("rx", 0), w / 2, h / 2):
            options.append(f"rounded corners={radius * scale:.2f}pt")
        path = f"{_point(x, y, scale)} rectangle {_point(x + w, y + h, scale)}"
    elif shape.tag == "circle":
        path = f"{_point(style['cx'], style['cy'], scale)} circle ({style['r'] * scale:.2f}pt)"
    elif shape.tag == "path":
        path = "{} .. controls {} and {} .. {}".format(*points)
    else:
        path = " -- ".join(points + ["cycle"] * (shape.tag == "polygon"))
    return rf"\path[{','.join(options)}] {path};"


def _point(x: float, y: float, scale: float) -> str:
    return f"({x * scale:.1f},{y * scale:.1f})"


def _colour(colour: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*rgb(colour))

"""Where a tree's nodes and a chart's marks go: one geometry for SVG and screen."""

"""One palette for the book, after Okabe and Ito's for colour-blind readers.

A colour keeps its meaning in every chapter. Shade with `alpha`, not with other colours: the site's
dark theme knows these alone.
"""

INK = "#1f2933"  # text, axes, and the function or model under study
GREY = "#6b7480"  # contours and reference lines
PAPER = "#ffffff"  # the background
BLUE = "#0072b2"
ORANGE = "#d55e00"
GREEN = "#008a65"
PINK = "#b8578f"
GOLD = "#b07a00"

CLASS_0 = BLUE  # circles
CLASS_1 = ORANGE  # triangles
CLASS_2 = GREEN  # squares
BCE = GREEN  # cross-entropy, solid
MSE = PINK  # squared error, dashed where it meets cross-entropy
STEP = GOLD  # an optimiser's path, a tangent, the point that the reader moves

THEMED = {
    "ink": INK,
    "grey": GREY,
    "paper": PAPER,
    "blue": BLUE,
    "orange": ORANGE,
    "green": GREEN,
    "pink": PINK,
    "gold": GOLD,
}

format: jb-book
root: chapters/index
parts:
  - caption: "Part I: from a parabola to PyTorch"
    chapters:
      - file: chapters/01-gradient-descent
      - file: chapters/02-sigmoid
      - file: chapters/03-mse-gradient
      - file: chapters/04-cross-entropy
      - file: chapters/05-pytorch
  - caption: Appendices
    chapters:
      - file: chapters/notation

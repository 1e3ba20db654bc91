format: jb-book
root: chapters/index
parts:
  - caption: "Part I: from a parabola to PyTorch"
    chapters:
      - file: chapters/01-gradient-descent
  - caption: Appendices
    chapters:
      - file: chapters/notation

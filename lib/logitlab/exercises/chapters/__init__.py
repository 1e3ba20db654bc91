"""One file of exercises for each chapter."""

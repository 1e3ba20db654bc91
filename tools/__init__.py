"""What run.py's commands do once the environment exists."""

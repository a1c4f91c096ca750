from puzzles.admin import puzzles, reports, solutions

__all__ = ["puzzles", "reports", "solutions"]

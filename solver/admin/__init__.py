from solver.admin import rulings, word_lists

__all__ = ["rulings", "word_lists"]

from django.contrib import admin

from puzzles.models import Solution
from puzzles.solving import Source
from solver.admin.pages import ReadOnlyAdmin


@admin.register(Solution)
class SolutionAdmin(ReadOnlyAdmin):
    list_display = ["puzzle", "word_list", "order", "is_current"]
    list_filter = ["word_list", "order"]
    list_select_related = ["puzzle", "word_list"]
    empty_value_display = "official"
    show_full_result_count = False

    @admin.display(boolean=True, description="up to date")
    def is_current(self, solution: Solution) -> bool:
        return solution.stamp == Source(solution.puzzle, solution.word_list).stamp

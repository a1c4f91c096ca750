from django.contrib import admin

from puzzles.models import Solution
from puzzles.solving.sources import Source
from solver.admin import ReadOnlyAdmin


@admin.register(Solution)
class SolutionAdmin(ReadOnlyAdmin):
    # By name, as Django would link to them whether or not staff may follow.
    list_display = ["board", "source", "order", "is_current"]
    fields = ["board", "source", "order", "is_current", "result"]
    list_filter = ["word_list", "order"]
    list_select_related = ["puzzle", "word_list"]
    show_full_result_count = False

    def board(self, solution: Solution) -> str:
        return str(solution.puzzle)

    @admin.display(description="word list")
    def source(self, solution: Solution) -> str:
        return Source(solution.puzzle, solution.word_list).name

    @admin.display(boolean=True, description="up to date")
    def is_current(self, solution: Solution) -> bool:
        return solution.stamp == Source(solution.puzzle, solution.word_list).stamp

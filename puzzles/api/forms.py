from dataclasses import replace

from django import forms

from puzzles.forms import MAX_OFFSET, MAX_ONE_MORE_OFFSET, NarrowingForm, OptionField
from solver.engine.answers import PAGE_SIZE, Order, Query

MAX_LIMIT = 1000


class ApiForm(NarrowingForm):
    order = OptionField(
        {order.value: order.value for order in (Order.LIKELY, Order.SHORTEST, Order.FAMILIAR)}
    )
    limit = forms.IntegerField(required=False, min_value=0, max_value=MAX_LIMIT)
    offset = forms.IntegerField(required=False, min_value=0, max_value=MAX_OFFSET)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("more") and (data.get("offset") or 0) > MAX_ONE_MORE_OFFSET:
            self.add_error("offset", f"With more, it is {MAX_ONE_MORE_OFFSET:,} at most.")

    def query(self) -> Query:
        data = self.checked()
        limit = PAGE_SIZE if data["limit"] is None else data["limit"]
        return replace(super().query(), offset=data["offset"] or 0, limit=limit)

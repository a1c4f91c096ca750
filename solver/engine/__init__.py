"""The search. It imports no Django; `docs/search.md` explains how the parts fit."""

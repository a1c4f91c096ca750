"""Uploading a word list: the form, the preview, and saving what the preview showed."""

import uuid
from collections.abc import Mapping

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from solver import lists
from solver.admin.forms import LayoutForm, NewListForm, ReplaceForm, options_in
from solver.admin.pages import admin_page, require, return_url
from solver.files.wordfile import Reading
from solver.models import Draft, WordList

EXPIRED = "Nothing was saved: that upload has expired, or its list is gone. Upload the file again."
OPTIONS_CHANGED = "Nothing was saved, as an option had changed. Check this preview, and save again."
OVERTAKEN = (
    "Nothing was saved, as someone has replaced this list\u2019s words since your preview. "
    "Save again to replace theirs."
)


class UploadingAdmin(admin.ModelAdmin):
    def upload_view(self, request: HttpRequest, replaces: WordList | None) -> HttpResponse:
        """Show the form, and then the preview, from which `confirm_view` takes over."""
        form_class = ReplaceForm if replaces else NewListForm
        if request.method == "POST":
            form = form_class(request.POST, request.FILES)
        else:
            form = form_class(initial={"language": replaces and replaces.language_code})
        if not form.is_valid():
            title = f"Replace the words of {replaces}" if replaces else "Upload a word list"
            template = "admin/upload.html"
            return admin_page(self, request, template, title=title, form=form, button="Preview")
        draft = form.make_draft(replaces.name if replaces else form.cleaned_data["name"], replaces)
        return self._preview(request, draft, LayoutForm(initial=draft.options), form.reading)

    def confirm_view(self, request: HttpRequest, draft_id: uuid.UUID) -> HttpResponse:
        """Save the upload, or show its preview again. Signing in leads back here with a GET."""
        draft = lists.waiting_drafts().filter(pk=draft_id).first()
        if draft is None:
            if Draft.objects.filter(pk=draft_id, is_saved=True).exists():
                self.message_user(request, "That upload is already saved.")
            else:
                self.message_user(request, EXPIRED, messages.ERROR)
            return redirect(return_url(self, request))
        may = self.has_change_permission if draft.replaces else self.has_add_permission
        require(may(request))
        is_posted = request.POST.keys() & {"again", *LayoutForm.base_fields}
        options = options_in(request.POST) if is_posted else draft.options
        if request.method != "POST" or "again" in request.POST:
            return self._read_again(request, draft, options)
        if options != draft.options:
            return self._read_again(request, draft, options, OPTIONS_CHANGED)
        return self._save(request, draft)

    def _save(self, request: HttpRequest, draft: Draft) -> HttpResponse:
        if not draft.replaces and WordList.objects.named(draft.name).exists():
            taken = f"Nothing was saved: meanwhile, a list “{draft}” was made."
            self.message_user(request, taken, messages.ERROR)
            return redirect(return_url(self, request))
        try:
            word_list = lists.apply_draft(draft)
        except lists.OvertakenError:
            return self._read_again(request, draft, draft.options, OVERTAKEN)
        if draft.replaces:
            self.log_change(request, word_list, "Replaced the words.")
        else:
            self.log_addition(request, word_list, "Uploaded.")
        self.message_user(request, f"“{word_list}” now has {word_list.size:,} words.", "success")
        return redirect(return_url(self, request))

    def _read_again(
        self, request: HttpRequest, draft: Draft, options: Mapping[str, str], reason: str = ""
    ) -> HttpResponse:
        if reason:
            self.message_user(request, reason, messages.WARNING)
        form = LayoutForm(options)
        form.upload = bytes(draft.upload)
        if not form.is_valid():
            return self._preview(request, draft, form, None)
        if request.method == "POST":
            # A new draft, so that the Save of an earlier preview never saves what it did not show.
            draft = form.make_draft(draft.name, draft.replaces)
        return self._preview(request, draft, form, form.reading)

    def _preview(
        self, request: HttpRequest, draft: Draft, form: LayoutForm, reading: Reading | None
    ) -> HttpResponse:
        context = {"title": f"Preview of {draft}", "draft": draft, "form": form, "reading": reading}
        return admin_page(self, request, "admin/solver/wordlist/preview.html", **context)

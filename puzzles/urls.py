from django.urls import path
from django.views.generic import TemplateView

from puzzles.views import (
    answers,
    api,
    archive,
    calendar,
    credits,
    home,
    make,
    offline,
    play,
    records,
    rejection,
    words,
)

urlpatterns = [
    path("", home.home_page, name="home"),
    path("sketch/", home.sketch_box, name="sketch"),
    path("rules/", TemplateView.as_view(template_name="rules.html"), name="rules"),
    path("play/", play.go_to_today, name="today"),
    path("history/", TemplateView.as_view(template_name="history.html"), name="history"),
    path("offline/", TemplateView.as_view(template_name="offline.html"), name="offline"),
    path("manifest.json", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker),
    path("credits/", credits.credits_page, name="credits"),
    path("puzzles/<str:sides>/", answers.answers_page, name="puzzle"),
    path("puzzles/<str:sides>/play/", play.play_page, name="play"),
    path("puzzles/<str:sides>/hints/", play.play_page, {"trusting": True}, name="hints"),
    path("puzzles/<str:sides>/words/", words.words_page, name="words"),
    path("puzzles/<str:sides>/reject/", rejection.reject_word, name="reject"),
    path("puzzles/<str:sides>/refuse/", rejection.reject_word),  # the older address
    path("archive/", archive.archive_page, name="archive"),
    path("archive/download.csv", archive.download, name="download"),
    path("archive/records/", records.records_page, name="records"),
    path("archive/calendar/", calendar.go_to_month, name="calendar"),
    path("archive/<int:year>/<int:month>/", calendar.month_page, name="month"),
    path("archive/<int:year>/<int:month>/<int:day>/", calendar.go_to_day, name="day"),
    path("make/", make.make_page, name="make"),
    path("make/<slug:token>/", make.made_page, name="made"),
    path("api/solve", api.answers, name="api"),
    path("api/puzzle", api.puzzle),
    path("api/words", api.words),
    path("api/make", api.make),
    path("api/archive", api.archive),
    path("api/define", api.define),
]

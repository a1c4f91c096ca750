from django.urls import path
from django.views.generic import TemplateView

from puzzles.views import answers, api, archive, board, home, make, play, site

urlpatterns = [
    path("", home.home_page, name="home"),
    path("sketch/", home.sketch_box, name="sketch"),
    path("rules/", TemplateView.as_view(template_name="rules.html"), name="rules"),
    path("today/", home.today_page, name="today"),
    path("play/", play.go_to_today, name="play_today"),
    path("sitemap.xml", site.sitemap, name="sitemap"),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
    path("history/", TemplateView.as_view(template_name="history.html"), name="history"),
    path("offline/", TemplateView.as_view(template_name="offline.html"), name="offline"),
    path("manifest.json", site.manifest, name="manifest"),
    path("service-worker.js", site.service_worker),
    path("credits/", site.credits_page, name="credits"),
    path("puzzles/<str:sides>/", answers.answers_page, name="puzzle"),
    path("puzzles/<str:sides>/all/", answers.every_answer_page, name="every_answer"),
    path("puzzles/<str:sides>/all.txt", answers.download_answers, name="answers_text"),
    path("puzzles/<str:sides>/play/", play.play_page, name="play"),
    path("puzzles/<str:sides>/words/", board.words_page, name="words"),
    path("puzzles/<str:sides>/reject/", answers.reject_word, name="reject"),
    path("archive/", archive.archive_page, name="archive"),
    path("archive/download.csv", archive.download, name="download"),
    path("archive/records/", archive.records_page, name="records"),
    path("archive/calendar/", archive.go_to_month, name="calendar"),
    path("archive/<int:year>/<int:month>/", archive.month_page, name="month"),
    path("archive/<int:year>/<int:month>/<int:day>/", archive.go_to_day, name="day"),
    path("make/", make.make_page, name="make"),
    path("make/<slug:token>/", make.made_page, name="made"),
    path("api/solve", api.answers, name="api"),
    path("api/puzzle", api.puzzle),
    path("api/words", api.words),
    path("api/make", api.make),
    path("api/archive", api.archive),
    path("api/define", api.define),
]

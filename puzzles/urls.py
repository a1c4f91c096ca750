from django.urls import path
from django.views.generic import TemplateView

from puzzles.api import views as api
from puzzles.archive import views as archive
from puzzles.board.answers import answers_page
from puzzles.board.home import home, sketch_box
from puzzles.board.play import play_page
from puzzles.board.rejecting import reject
from puzzles.board.words import words_page
from puzzles.making.views import make_page

urlpatterns = [
    path("", home, name="home"),
    path("sketch/", sketch_box, name="sketch"),
    path("rules/", TemplateView.as_view(template_name="rules.html"), name="rules"),
    path("puzzles/<str:sides>/", answers_page, name="puzzle"),
    path("puzzles/<str:sides>/play/", play_page, name="play"),
    path("puzzles/<str:sides>/hints/", play_page, {"trusting": True}, name="hints"),
    path("puzzles/<str:sides>/words/", words_page, name="words"),
    path("puzzles/<str:sides>/refuse/", reject, name="reject"),
    path("archive/", archive.listing, name="archive"),
    path("archive/download.csv", archive.download, name="download"),
    path("archive/calendar/", archive.chosen_month, name="calendar"),
    path("archive/<int:year>/<int:month>/", archive.month, name="month"),
    path("archive/<int:year>/<int:month>/<int:day>/", archive.day, name="day"),
    path("make/", make_page, name="make"),
    path("api/solve", api.answers, name="api"),
    path("api/puzzle", api.puzzle),
    path("api/words", api.words),
    path("api/make", api.make),
]

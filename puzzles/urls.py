from django.urls import path

from puzzles.api import views as api
from puzzles.archive import views as archive
from puzzles.board import home
from puzzles.board import views as board

urlpatterns = [
    path("", home.home, name="home"),
    path("sketch/", home.sketch_box, name="sketch"),
    path("puzzles/<str:sides>/", board.answers, name="puzzle"),
    path("puzzles/<str:sides>/hints/", board.hints, name="hints"),
    path("puzzles/<str:sides>/words/", board.words, name="words"),
    path("puzzles/<str:sides>/refuse/", board.reject, name="reject"),
    path("archive/", archive.listing, name="archive"),
    path("archive/download.csv", archive.download, name="download"),
    path("archive/calendar/", archive.latest_month, name="calendar"),
    path("archive/<int:year>/<int:month>/", archive.month, name="month"),
    path("archive/<int:year>/<int:month>/<int:day>/", archive.day, name="day"),
    path("api/solve", api.solve, name="api"),
]

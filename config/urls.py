from django.contrib import admin
from django.urls import include, path

from config.health import healthz

admin.site.site_header = admin.site.site_title = "Letter Boxed Solver"
admin.site.index_title = "Words and puzzles"

urlpatterns = [
    path("", include("puzzles.urls")),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
]

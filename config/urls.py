from django.contrib import admin
from django.urls import include, path

from config.health import healthz

admin.autodiscover()

urlpatterns = [
    path("", include("puzzles.urls")),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
]

handler403 = "config.admin.permission_denied"
handler500 = "config.middleware.server_error"

"""Middleware that lets any site read the API, and makes every error of it JSON."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse

Handler = Callable[[HttpRequest], HttpResponse]

PREFLIGHT = {"Access-Control-Allow-Methods": "GET, HEAD", "Access-Control-Allow-Headers": "*"}
CAUSES = {
    400: "The request is malformed, or for a host name that this site does not serve.",
    404: "The API has no such route.",
    405: "The API takes GET requests only.",
    500: "The fault is ours, and it has been logged. Please try again.",
}


def api_responses(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_for_the_api(request):
            return get_response(request)
        is_preflight = (
            request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers
        )
        response = (
            HttpResponse(status=204, headers=PREFLIGHT) if is_preflight else get_response(request)
        )
        status = response.status_code
        if status >= 400 and response.get("Content-Type") != "application/json":
            allowed = {"Allow": response["Allow"]} if "Allow" in response else {}
            cause = CAUSES.get(status) or f"{HTTPStatus(status).phrase}."
            response = JsonResponse({"error": cause}, status=status, headers=allowed)
        # Any site's script may read it: nothing here depends on who asks.
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Expose-Headers"] = "Retry-After"
        return response

    return middleware


def is_for_the_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith("/api/")

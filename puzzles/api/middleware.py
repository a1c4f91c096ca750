"""What holds for every response of the API, whichever part of Django made it."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse

Handler = Callable[[HttpRequest], HttpResponse]

CAUSES = {
    400: "The request is malformed, or for a host name that this site does not serve.",
    404: "The API has no such route.",
    405: "The API takes GET requests only.",
    500: "The fault is ours, and it has been logged. Please try again.",
}


def api_responses(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not is_for_the_api(request):
            return response
        status = response.status_code
        if status >= 400 and response.get("Content-Type") != "application/json":
            allowed = {"Allow": response["Allow"]} if "Allow" in response else {}
            cause = CAUSES.get(status) or f"{HTTPStatus(status).phrase}."
            response = JsonResponse({"error": cause}, status=status, headers=allowed)
        return response

    return middleware


def is_for_the_api(request: HttpRequest) -> bool:
    return f"{request.path}/".startswith("/api/")

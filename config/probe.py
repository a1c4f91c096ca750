"""`python -m config.probe` asks this machine's site how it is, for a container's health check."""

import sys
from http.client import HTTPConnection

from config import settings

TIMEOUT_SECONDS = 8


def main() -> int:
    host = settings.ALLOWED_HOSTS[0].lstrip(".*") or "localhost"
    connection = HTTPConnection("127.0.0.1", settings.PORT, TIMEOUT_SECONDS)
    try:
        connection.request("GET", f"{settings.SCRIPT_NAME}/healthz", headers={"Host": host})
        response = connection.getresponse()
    except OSError as error:
        print(f"The site does not answer: {error}.")
        return 1
    print(response.read().decode())
    return response.status != 200


if __name__ == "__main__":
    sys.exit(main())

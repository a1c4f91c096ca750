# The site behind Caddy, which gets and renews its certificate. See docs/deploying.md.
name: letterboxed

services:
  site:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      ALLOWED_HOSTS: ${DOMAIN:?Put DOMAIN=your.host.name in .env}
      HTTPS: "on"
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to site:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data

volumes:
  data:
  certificates:

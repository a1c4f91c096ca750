# The site behind Caddy, which gets and renews its certificate. See docs/deploying.md.
name: letterboxed

services:
  site:
    build: .
    restart: unless-stopped
    env_file:
      - path: .env
        format: raw # or a $ would cut a password short
    environment:
      ALLOWED_HOSTS: ${DOMAIN:?Put DOMAIN=your.host.name in .env},${ALLOWED_HOSTS:-}
      HTTPS: "on"
      PORT: "8000" # where Caddy looks for the site, whatever .env says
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

networks:
  default:
    enable_ipv6: true # or Caddy would see every IPv6 visitor as one address, the gateway's

volumes:
  data:
  certificates:

# The site behind Caddy, which gets and renews its certificates. See docs/deploying.md.
name: letterboxed

# The settings are not in .env, as Compose would take a $ in that file for a variable.
x-settings: &settings
  - path: site.env
    format: raw

services:
  site:
    build: .
    restart: unless-stopped
    env_file: *settings
    environment:
      HTTPS: "on"
      PORT: "8000" # where Caddy looks for the site, whatever site.env says
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    env_file: *settings
    command:
      - sh
      - -ec
      - |
        names=$${ALLOWED_HOSTS:?Put ALLOWED_HOSTS=your.host.name in site.env}
        printf '%s\nreverse_proxy site:8000\n' "$$names" | tr , ' ' > Caddyfile
        exec caddy run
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

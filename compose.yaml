# Three nodes on one PostgreSQL, behind Caddy, with coturn to relay voice chat. See docs/guides/docker.md.
name: ladderhall

x-node: &node
  build: .
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  environment:
    LADDERHALL_DATABASE: postgresql://ladderhall@database/ladderhall
    # Apart from the URL, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, to a long random text}
    # Without it, the first node would print a key into its log.
    LADDERHALL_ADMIN_KEY: ${LADDERHALL_ADMIN_KEY:?Set it in .env, to a long random text}
    # The nodes publish no port, so only this file's containers can reach them.
    LADDERHALL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8
    # Where players' browsers reach the relay.
    LADDERHALL_ICE_SERVERS: turn:${RELAY_HOST:-127.0.0.1}:3478,turn:${RELAY_HOST:-127.0.0.1}:3478?transport=tcp
    LADDERHALL_TURN_SECRET: ${LADDERHALL_TURN_SECRET:?Set it in .env, to a long random text}
    LADDERHALL_METRICS_HOST: 0.0.0.0
    LADDERHALL_METRICS_PORT: "9464"
    LADDERHALL_METRICS_TOKEN: ${LADDERHALL_METRICS_TOKEN:-}
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: ladderhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, to a long random text}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ladderhall]
      interval: 2s
      retries: 30
    logging: *logging

  node-1: *node
  node-2: *node
  node-3: *node

  balancer:
    image: caddy:2
    restart: unless-stopped
    depends_on: [node-1, node-2, node-3]
    ports:
      - 127.0.0.1:8000:80
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data
    logging: *logging

  relay:
    image: coturn/coturn:4
    restart: unless-stopped
    # In place of the image's own, which asks an outside service for this machine's address.
    command: [--log-file=stdout]
    # Audio goes from one player's allocation to another's inside the container, so their ports stay closed.
    ports:
      - 127.0.0.1:3478:3478/udp
      - 127.0.0.1:3478:3478/tcp
    networks:
      relay:
        ipv4_address: 10.231.74.2
    configs:
      - source: turnserver
        target: /etc/coturn/turnserver.conf
    tmpfs: [/var/lib/coturn]
    cap_drop: [ALL]
    # The image's program is marked with it, and does not start without it.
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging: *logging

networks:
  default:
    # Without it Docker passes IPv6 visitors through a proxy, and they all share its address and its rate limits.
    enable_ipv6: true
  # Apart from the database and the nodes.
  relay:
    ipam:
      config:
        - subnet: 10.231.74.0/29

configs:
  turnserver:
    content: |
      listening-ip=10.231.74.2
      relay-ip=10.231.74.2
      realm=ladderhall
      use-auth-secret
      static-auth-secret=${LADDERHALL_TURN_SECRET:?Set it in .env, to a long random text}
      # It relays to itself alone: not into private networks, and not to the internet.
      denied-peer-ip=0.0.0.0-255.255.255.255
      denied-peer-ip=::-ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff
      allowed-peer-ip=10.231.74.2
      no-tcp-relay
      no-stun
      no-tls
      no-dtls
      no-cli
      # Enough for a table of 16, and bytes a second for one voice.
      user-quota=128
      max-bps=32000
      pidfile=/tmp/turnserver.pid
  caddyfile:
    content: |
      {
        admin off
      }
      :80 {
        reverse_proxy node-1:8000 node-2:8000 node-3:8000 {
          lb_policy least_conn
          lb_try_duration 5s
          health_uri /healthz
          health_interval 1s
          health_timeout 3s
          transport http {
            # A node closes an idle connection after 5 s, and a request must not be sent on one that is closing.
            keepalive 3s
          }
        }
      }

volumes:
  database:
  certificates:

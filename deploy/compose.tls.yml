# HTTPS at the front door. In .env:
#   COMPOSE_FILE=docker-compose.yml:deploy/compose.tls.yml
#   RTFF_TLS_FOLDER=/a/folder/with/fullchain.pem/and/privkey.pem, which user 10001 can read
services:
  nginx:
    environment:
      RTFF_TLS_CERT: /tls/fullchain.pem
      RTFF_TLS_KEY: /tls/privkey.pem
    volumes:
      - ${RTFF_TLS_FOLDER:?name the certificate's folder in .env}:/tls:ro

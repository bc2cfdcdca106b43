# lakedoctor on the official Postgres image: docker compose up --build, then open http://127.0.0.1:8080
services:
  lakedoctor:
    build: .
    restart: unless-stopped
    # Loopback only. Set LAKEDOCTOR_ADMIN_TOKEN before you publish it any wider.
    ports:
      - "127.0.0.1:8080:8080"
    environment:
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres:5432/lakedoctor
      SPRING_DATASOURCE_USERNAME: lakedoctor
      SPRING_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:-lakedoctor}
      # These pass through from your shell, where they are set.
      LAKEDOCTOR_ADMIN_TOKEN:
      LAKEDOCTOR_STORAGE_ROOTS:
    volumes:
      - spool:/var/lib/lakedoctor
    depends_on:
      postgres:
        condition: service_healthy

  # It has no published port: only lakedoctor reaches it.
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: lakedoctor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-lakedoctor}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=lakedoctor"]
      interval: 2s
      retries: 30

volumes:
  database:
  spool:

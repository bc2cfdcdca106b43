-- A token is kept only as the SHA-256 of its secret. A sign-in through OIDC gets one too, which expires and is not listed.
create table tokens (
    id           uuid primary key,
    hash         text        not null unique,
    name         text        not null,
    role         text        not null,
    sign_in      boolean     not null,
    created_at   timestamptz not null default now(),
    expires_at   timestamptz,
    last_used_at timestamptz
);

package dev.lakedoctor.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Filter;
import dev.lakedoctor.web.database.Row;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.keygen.KeyGenerators;
import org.springframework.stereotype.Component;

/** The stored tokens. A secret is 256 random bits, so a fast hash of it is as safe to store as a slow one. */
@Component
class Tokens {
    private static final int SECRET_BYTES = 32;

    private final Database database;
    private final AccessSettings settings;

    Tokens(Database database, AccessSettings settings) {
        this.database = database;
        this.settings = settings;
    }

    /** A token with its secret, which is shown this once. */
    record IssuedToken(String secret, Token token) {}

    IssuedToken issue(String name, Role role, @Nullable Instant expiresAt, boolean signIn) {
        database.update("delete from tokens where sign_in and expires_at < now()");
        String secret = "ld_"
                + HexFormat.of()
                        .formatHex(KeyGenerators.secureRandom(SECRET_BYTES).generateKey());
        Token token = database.one(
                        "insert into tokens (id, hash, name, role, sign_in, expires_at)"
                                + " values (?, ?, ?, ?, ?, cast(? as timestamptz)) returning *",
                        Row.as(Token.class),
                        UUID.randomUUID(),
                        DigestUtils.sha256Hex(secret),
                        name,
                        role,
                        signIn,
                        expiresAt)
                .orElseThrow();
        return new IssuedToken(secret, token);
    }

    Optional<Caller> callerFor(String secret) {
        if (matches(secret, settings.adminToken())) {
            return Optional.of(new Caller("admin", "admin", Role.ADMIN));
        }
        if (matches(secret, settings.readToken())) {
            return Optional.of(new Caller("reader", "reader", Role.READ));
        }
        Optional<Token> token = database.one(
                "select * from tokens where hash = ? and (expires_at is null or expires_at > now())",
                Row.as(Token.class),
                DigestUtils.sha256Hex(secret));
        token.ifPresent(used -> database.update(
                "update tokens set last_used_at = now()"
                        + " where id = ? and (last_used_at is null or last_used_at < now() - interval '1 minute')",
                used.id()));
        return token.map(used -> new Caller(used.id().toString(), used.name(), used.role()));
    }

    private static boolean matches(String secret, String configured) {
        return !configured.isBlank()
                && MessageDigest.isEqual(
                        secret.getBytes(UTF_8), configured.strip().getBytes(UTF_8));
    }

    Page<Token> list(Paging paging) {
        return database.page(
                "tokens", new Filter().when(true, "not sign_in"), "created_at desc, id", paging, Row.as(Token.class));
    }

    boolean any() {
        return database.count("select count(*) from tokens where not sign_in") > 0;
    }

    boolean revoke(UUID id) {
        return database.update("delete from tokens where id = ?", id) > 0;
    }

    void endSignIn(Caller caller) {
        database.update("delete from tokens where sign_in and cast(id as text) = ?", caller.id());
    }
}

package dev.lakedoctor.web.access;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.web.access.Tokens.IssuedToken;
import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Problem;
import io.swagger.v3.oas.annotations.Operation;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/tokens")
class TokenRoutes {
    private final LoginRequirement login;
    private final Tokens tokens;

    TokenRoutes(LoginRequirement login, Tokens tokens) {
        this.login = login;
        this.tokens = tokens;
    }

    record TokenRequest(String name, Role role, @Nullable Instant expiresAt) {
        private static final int LONGEST_NAME = 100;

        TokenRequest {
            if (name == null || name.isBlank() || name.length() > LONGEST_NAME || role == null) {
                throw new BadInputException("A token needs a name of up to " + LONGEST_NAME
                        + " characters, and a role: read, write or admin.");
            }
            if (expiresAt != null
                    && (expiresAt.isBefore(Instant.now())
                            || expiresAt.toString().startsWith("+"))) {
                throw new BadInputException("The expiry (field expiresAt) must lie between now and the year 9999.");
            }
        }
    }

    @Operation(summary = "Create a token. Its secret is shown only in this response")
    @ResponseStatus(HttpStatus.CREATED)
    @PostMapping
    IssuedToken createToken(@RequestBody TokenRequest request) {
        if (!login.required()) {
            throw Problem.CONFLICT.because("This service has no login, so a token would protect nothing. Start it with"
                    + " LAKEDOCTOR_ADMIN_TOKEN set to a long random text, and sign in with that.");
        }
        return tokens.issue(Secrets.mask(request.name().strip()), request.role(), request.expiresAt(), false);
    }

    @Operation(summary = "List tokens, newest first, without their secrets")
    @GetMapping
    Page<Token> listTokens(@ParameterObject Paging paging) {
        return tokens.list(paging);
    }

    @Operation(summary = "Revoke a token")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @DeleteMapping("/{id}")
    void revokeToken(@PathVariable UUID id) {
        if (!tokens.revoke(id)) {
            throw Problem.NOT_FOUND.because("There is no token " + id + ".");
        }
    }
}

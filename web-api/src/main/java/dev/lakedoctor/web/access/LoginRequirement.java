package dev.lakedoctor.web.access;

import dev.lakedoctor.core.evidence.BadInputException;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Whether callers must log in. It is settled at the start, so that revoking the last token never opens the service. */
@Component
class LoginRequirement {
    private static final Logger LOG = LoggerFactory.getLogger(LoginRequirement.class);
    private static final int SHORTEST_SAFE_TOKEN = 16;

    private final boolean required;
    private final @Nullable String warning;

    LoginRequirement(AccessSettings settings, Tokens tokens, ServerProperties server, Environment environment) {
        required = !settings.adminToken().isBlank()
                || !settings.readToken().isBlank()
                || settings.oidc() != null
                || tokens.any();
        if (settings.requireLogin() && !required) {
            throw new BadInputException("lakedoctor.require-login is set, and nobody could log in. Set"
                    + " LAKEDOCTOR_ADMIN_TOKEN, or configure OIDC.");
        }
        if (required) {
            refuseMoved(environment, "spring.mvc.servlet.path", "");
            refuseMoved(environment, "management.endpoints.web.base-path", "/actuator");
        }
        InetAddress address = server.getAddress();
        warning = required || (address != null && address.isLoopbackAddress())
                ? null
                : "This service listens beyond its own machine and has no login: anyone who can reach it can read and"
                        + " delete everything in it. Set LAKEDOCTOR_ADMIN_TOKEN, or configure OIDC.";
        if (warning != null) {
            LOG.warn("\n\n*** NO LOGIN *** {}\n", warning);
        }
        if (!settings.adminToken().isBlank() && settings.adminToken().strip().length() < SHORTEST_SAFE_TOKEN) {
            LOG.warn("LAKEDOCTOR_ADMIN_TOKEN is short enough to guess. `openssl rand -hex 32` makes a good one.");
        }
    }

    /** Routes are guarded by their paths, so one that a setting had moved would be open to anyone. */
    private static void refuseMoved(Environment environment, String setting, String usual) {
        String path = environment.getProperty(setting, usual);
        if (!path.equals(usual) && !path.equals(usual + "/")) {
            throw new BadInputException(setting + " would move routes to where no login guards them. Remove it.");
        }
    }

    boolean required() {
        return required;
    }

    /** What every page must show. */
    @Nullable
    String warning() {
        return warning;
    }
}

package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.json.Json;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The mail server.
 *
 * @param port that of its kind of security, unless it is given
 * @param certificate a PEM file to trust in place of the JVM's authorities
 */
record SmtpSettings(
        @DefaultValue("") String host,
        @Nullable Integer port,
        @DefaultValue("starttls") Security security,
        @DefaultValue("") String username,
        @DefaultValue("") String password,
        @DefaultValue("") String from,
        @Nullable String certificate) {
    private static final String NAME = "lakedoctor.alerts.smtp";

    SmtpSettings {
        if (!host.matches("[\\w.:-]+") || (port != null && (port < 1 || port > 65_535))) {
            throw new BadInputException(NAME + " needs a host, as a name or an address, and a port from 1 to 65535.");
        }
        address(from, NAME + ".from");
        if (username.isEmpty() != password.isEmpty()) {
            throw new BadInputException(NAME + " needs both a username and a password, or neither.");
        }
        if (security == Security.NONE && !password.isEmpty()) {
            throw new BadInputException(
                    NAME + " would send its password in the clear. Set security to starttls or tls.");
        }
    }

    /** One address, with or without a name before it. */
    static InternetAddress address(String text, String setting) {
        try {
            InternetAddress address = new InternetAddress(text, true);
            if (text.chars().noneMatch(Character::isISOControl) && !address.isGroup()) {
                return new InternetAddress(address.getAddress(), address.getPersonal(), "UTF-8");
            }
        } catch (AddressException | IOException malformed) {
            // It is refused below.
        }
        throw new BadInputException(
                setting + " needs an address such as team@example.com, not " + Json.write(text) + ".");
    }

    int portOrUsual() {
        return port == null ? security.port : port;
    }

    @Override
    public String toString() {
        return host;
    }

    enum Security {
        /** The connection must change to TLS before anything is sent. */
        STARTTLS(587),
        TLS(465),
        NONE(25);

        private final int port;

        Security(int port) {
            this.port = port;
        }
    }
}

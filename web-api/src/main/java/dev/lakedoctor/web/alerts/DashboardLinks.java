package dev.lakedoctor.web.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Links for messages. Without {@code dashboard-url} they use the address that this replica listens on. */
@Component
final class DashboardLinks {
    private final AlertSettings settings;
    private final Environment environment;

    DashboardLinks(AlertSettings settings, Environment environment) {
        this.settings = settings;
        this.environment = environment;
    }

    String to(String path) {
        return Objects.requireNonNullElseGet(settings.dashboardUrl(), this::ownUrl)
                        .replaceFirst("/+$", "")
                + path;
    }

    /** A list, filtered to an owner or to the unowned. */
    String to(String list, @Nullable String owner) {
        return to(list + (owner == null ? "?owned=false" : "?owner=" + URLEncoder.encode(owner, UTF_8)));
    }

    private String ownUrl() {
        String address = environment.getRequiredProperty("server.address");
        String host = address.equals("0.0.0.0") || address.equals("::")
                ? Objects.requireNonNullElse(System.getenv("HOSTNAME"), "localhost")
                : address;
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + environment.getProperty("local.server.port", environment.getRequiredProperty("server.port"));
    }
}

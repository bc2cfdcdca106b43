package dev.lakedoctor.web;

import dev.lakedoctor.core.evidence.BadInputException;
import java.sql.SQLException;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.Environment;
import org.springframework.web.ErrorResponseException;

/** The running service: the dashboard, the API and their database. */
public final class Server implements AutoCloseable {
    private final ConfigurableApplicationContext context;

    private Server(ConfigurableApplicationContext context) {
        this.context = context;
    }

    /**
     * Starts it. It stops when it is closed, or with the JVM.
     *
     * @param settings Spring properties, which outrank the environment's and those of any file
     * @throws BadInputException if a setting, the port, the data folder or the database cannot be used
     */
    public static Server start(Map<String, String> settings) {
        SpringApplication application = new SpringApplication(Application.class);
        application.setDefaultProperties(Map.of("spring.config.name", "lakedoctor"));
        String[] arguments = settings.entrySet().stream()
                .map(setting -> "--" + setting.getKey() + "=" + setting.getValue())
                .toArray(String[]::new);
        try {
            return new Server(application.run(arguments));
        } catch (RuntimeException failure) {
            throw explained(failure);
        }
    }

    /** Where it answers on this machine, with no slash at the end. */
    public String url() {
        Environment environment = context.getEnvironment();
        String address = environment.getRequiredProperty("server.address");
        String host = address.equals("0.0.0.0") || address.equals("::") ? "127.0.0.1" : address;
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + environment.getRequiredProperty("local.server.port");
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public void close() {
        context.close();
    }

    private static RuntimeException explained(RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof BadInputException known) {
                return known;
            }
            if (cause instanceof ErrorResponseException refusal) {
                return new BadInputException(String.valueOf(refusal.getBody().getDetail()));
            }
            if (cause instanceof PortInUseException port) {
                return new BadInputException("Port " + port.getPort() + " is in use. Choose another with --port.");
            }
            if (cause instanceof BindException setting) {
                return new BadInputException("The setting " + setting.getName() + " cannot be used: "
                        + NestedExceptionUtils.getMostSpecificCause(setting).getMessage());
            }
            if (cause instanceof SQLException database) {
                return new BadInputException("The database cannot be used: " + database.getMessage());
            }
        }
        return failure;
    }
}

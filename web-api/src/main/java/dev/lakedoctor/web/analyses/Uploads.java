package dev.lakedoctor.web.analyses;

import dev.lakedoctor.web.api.LimitSettings;
import dev.lakedoctor.web.database.DataFolder;
import jakarta.servlet.MultipartConfigElement;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Has the web server stream uploads into the spool, and keep its own files in the data folder. */
@Configuration(proxyBeanMethods = false)
class Uploads {
    /** Room for the form's fields beside its files. */
    private static final int FIELDS = 100;

    @Bean
    MultipartConfigElement multipartConfig(Spool spool, LimitSettings limits) {
        long bytes = limits.uploadSize().toBytes();
        return new MultipartConfigElement(spool.incoming().toString(), bytes, bytes, 0);
    }

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> webServerFiles(DataFolder data, LimitSettings limits) {
        return factory -> {
            factory.setBaseDirectory(data.folder("tomcat").toFile());
            factory.setDocumentRoot(data.folder("tomcat/empty").toFile());
            factory.addConnectorCustomizers(connector -> {
                // A client that asks first, as curl does, sends no upload that would be refused.
                connector.setProperty("continueResponseTiming", "onRead");
                connector.setMaxPartCount(limits.uploadFiles() + FIELDS);
                connector.setMaxParameterCount(limits.uploadFiles() + FIELDS);
            });
        };
    }
}

package dev.lakedoctor.web.dashboard;

import java.io.IOException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.resource.PathResourceResolver;

/** Serves the built dashboard. Its own URLs, which no file answers, get its page. */
@Configuration(proxyBeanMethods = false)
class DashboardFiles implements WebMvcConfigurer {
    private static final Pattern NOT_A_VIEW = Pattern.compile("(api|actuator|v3|mcp|assets|\\.well-known)(/.*)?");

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        registry.addViewController("/").setViewName("forward:/index.html");
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        // Their names hold a hash of their content.
        registry.addResourceHandler("/assets/**")
                .addResourceLocations("classpath:/static/assets/")
                .setCacheControl(CacheControl.maxAge(Duration.ofDays(365)).immutable());
        // Every build gives its files the same modification time, so that cannot tell a browser of a new one.
        registry.addResourceHandler("/**")
                .addResourceLocations("classpath:/static/")
                .setCacheControl(CacheControl.noCache())
                .setUseLastModified(false)
                .resourceChain(false)
                .addResolver(new PathResourceResolver() {
                    @Override
                    protected @Nullable Resource getResource(String path, Resource folder) throws IOException {
                        Resource file = super.getResource(path, folder);
                        return file != null || NOT_A_VIEW.matcher(path).matches()
                                ? file
                                : super.getResource("index.html", folder);
                    }
                });
    }
}

package dev.lakedoctor.web;

import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** The root of the service's features, one to a package. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
class Application {}

# The service's built-in settings. The defaults of lakedoctor.* are in the records that they are bound to.
lakedoctor:
  data-dir: ${user.home}/.lakedoctor

server:
  address: 127.0.0.1
  port: 8080
  compression:
    enabled: true
    mime-types: application/json,application/xml,text/html,text/css,text/csv,text/javascript,text/plain,text/markdown,image/svg+xml
  tomcat:
    max-part-header-size: 8KB
    # A client that is still sending would see a broken connection in place of the refusal.
    max-swallow-size: -1

spring:
  application.name: lakedoctor
  main:
    banner-mode: "off"
    log-startup-info: false
  lifecycle.timeout-per-shutdown-phase: 10s
  datasource.hikari:
    maximum-pool-size: 16
    minimum-idle: 2
    connection-timeout: 10000
    # A plan that is kept for any value reads a whole table when a list's filter matches nothing.
    data-source-properties.prepareThreshold: 0
  jackson.deserialization.fail-on-unknown-properties: true
  web.resources.add-mappings: false
  # No route takes a form, and this filter would read one into memory before any token is checked.
  mvc.formcontent.filter.enabled: false

management:
  endpoints.web.exposure.include: health,prometheus
  # A restart frees abandoned threads, and does nothing for a database that is away.
  endpoint.health.group.liveness.include: livenessState,abandonedThreads
  observations.enable.spring.security: false

springdoc:
  default-produces-media-type: application/json
  auto-tag-classes: false
  override-with-generic-response: false
  writer-with-order-by-keys: true
  paths-to-match: /api/**

# While the database is away, libraries report it every few seconds.
logging.exception-conversion-word: "%wEx{3}"
logging.level:
  root: warn
  dev.lakedoctor: info
  # What these say of a user's table belongs in its report, masked.
  org.apache.hudi: "off"
  org.apache.hadoop: "off"
  org.apache.parquet: "off"
  org.apache.iceberg: "off"
  io.delta: "off"
  com.google.cloud.hadoop: "off"
  com.azure: "off"
  com.microsoft.aad: "off"
  org.apache.thrift: "off"
  # It would quote what an agent sent, which gets the error itself.
  io.modelcontextprotocol: "off"
  # A failed start is told once, by the command.
  org.springframework.boot.SpringApplication: "off"
  org.springframework.boot.diagnostics: "off"
  org.springframework.boot.web.server.servlet.context: error
  org.springframework.web.servlet.PageNotFound: error
  org.springdoc.core.events: error
  org.apache.catalina.loader: error

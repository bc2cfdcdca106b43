package dev.lakedoctor.web.tablecatalogs.watch;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The databases that the operator's configuration names. One that is no longer named there is handed to the API. */
@ConfigurationProperties("lakedoctor")
record DeclaredDatabases(@DefaultValue List<WatchedDatabase.Request> databases) {}

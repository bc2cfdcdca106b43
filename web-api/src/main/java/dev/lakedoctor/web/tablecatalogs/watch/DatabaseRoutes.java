package dev.lakedoctor.web.tablecatalogs.watch;

import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import io.swagger.v3.oas.annotations.Operation;
import java.net.URI;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/databases")
class DatabaseRoutes {
    private final WatchedDatabases databases;

    DatabaseRoutes(WatchedDatabases databases) {
        this.databases = databases;
    }

    @Operation(summary = "List the watched databases")
    @GetMapping
    Page<WatchedDatabase> listDatabases(@ParameterObject Paging paging) {
        return databases.list(paging);
    }

    @Operation(summary = "Watch every table of a database in a configured catalog")
    @ResponseStatus(HttpStatus.CREATED)
    @PostMapping
    ResponseEntity<WatchedDatabase> watchDatabase(@RequestBody WatchedDatabase.Request request) {
        UUID id = databases.add(request);
        return ResponseEntity.created(URI.create("/api/v1/databases/" + id)).body(databases.get(id));
    }

    @Operation(summary = "Get a watched database")
    @GetMapping("/{id}")
    WatchedDatabase getDatabase(@PathVariable UUID id) {
        return databases.get(id);
    }

    @Operation(summary = "List a database's tables now, adding the new ones and retiring the dropped")
    @PostMapping("/{id}/listings")
    WatchedDatabase listDatabaseNow(@PathVariable UUID id) {
        databases.refresh(databases.get(id));
        return databases.get(id);
    }

    @Operation(summary = "Stop following a database. Its tables stay watched")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @DeleteMapping("/{id}")
    void removeDatabase(@PathVariable UUID id) {
        databases.remove(id);
    }
}

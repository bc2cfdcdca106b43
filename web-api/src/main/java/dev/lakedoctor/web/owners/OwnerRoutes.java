package dev.lakedoctor.web.owners;

import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Filter;
import dev.lakedoctor.web.database.Row;
import io.swagger.v3.oas.annotations.Operation;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OwnerRoutes {
    private static final String OWNERS = """
            (select owner as name, sum(job) as jobs, sum(1 - job) as tables
            from (select owner, 1 as job from jobs union all select owner, 0 from tables) owned
            where owner is not null group by owner) owners""";

    private final Database database;

    OwnerRoutes(Database database) {
        this.database = database;
    }

    @Operation(summary = "List the owners of jobs and watched tables, by name")
    @GetMapping("/api/v1/owners")
    Page<Owner> listOwners(@ParameterObject Paging paging) {
        return database.page(OWNERS, new Filter(), "name", paging, Row.as(Owner.class));
    }
}

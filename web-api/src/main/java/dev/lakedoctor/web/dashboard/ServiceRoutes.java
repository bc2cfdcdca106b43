package dev.lakedoctor.web.dashboard;

import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.web.analyses.AnalysisSettings;
import dev.lakedoctor.web.api.LimitSettings;
import dev.lakedoctor.web.storage.StorageRoots;
import dev.lakedoctor.web.tablecatalogs.CatalogAccess;
import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ServiceRoutes {
    private final ServiceInfo info;

    ServiceRoutes(StorageRoots roots, LimitSettings limits, AnalysisSettings settings, CatalogAccess catalogs) {
        info = new ServiceInfo(
                roots.list(),
                limits.uploadSize().toBytes(),
                limits.uploadFiles(),
                settings.historyServer() != null,
                TableFormats.all().stream().map(format -> format.name().label()).toList(),
                catalogs.names());
    }

    @Operation(summary = "Get the service's storage roots and upload limits")
    @GetMapping("/api/v1/service")
    ServiceInfo getService() {
        return info;
    }
}

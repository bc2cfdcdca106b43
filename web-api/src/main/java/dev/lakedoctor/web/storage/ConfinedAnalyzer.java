package dev.lakedoctor.web.storage;

import dev.lakedoctor.core.Analyzer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The service's one analyzer, which reads nothing outside the storage roots. */
@Configuration(proxyBeanMethods = false)
class ConfinedAnalyzer {
    @Bean
    Analyzer analyzer(StorageRoots roots) {
        return Analyzer.load().through(storage -> new ConfinedStorage(storage, roots::hold));
    }
}

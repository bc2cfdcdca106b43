package dev.lakedoctor.web.owners;

import java.util.List;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Who owns what. A field that is not known is refused, since a rule that lost a misspelt condition would match too much.
 *
 * @param rules the first that matches decides
 */
@ConfigurationProperties(value = "lakedoctor.owners", ignoreUnknownFields = false)
record OwnerSettings(@DefaultValue List<OwnerRule> rules) {
    Optional<String> ownerOf(String name, List<String> places, Submission submission) {
        return rules.stream()
                .flatMap(rule -> rule.ownerOf(name, places, submission).stream())
                .findFirst();
    }
}

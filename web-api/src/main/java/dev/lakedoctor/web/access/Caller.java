package dev.lakedoctor.web.access;

import java.util.List;
import java.util.Map;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.oauth2.core.OAuth2AuthenticatedPrincipal;

/**
 * Who makes a request.
 *
 * @param id of the token, since names can repeat
 */
record Caller(String id, String name, Role role) implements OAuth2AuthenticatedPrincipal {
    /** Everyone, where there is no login. */
    static final Caller ANYONE = new Caller("anyone", "anyone", Role.ADMIN);

    @Override
    public String getName() {
        return name;
    }

    @Override
    public Map<String, Object> getAttributes() {
        return Map.of("sub", name);
    }

    @Override
    public List<GrantedAuthority> getAuthorities() {
        return role.authorities();
    }
}

package dev.lakedoctor.web.access;

import dev.lakedoctor.core.text.Labelled;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.SimpleGrantedAuthority;

/** What a caller may do. Each role may do all that those before it may. */
enum Role implements Labelled {
    /** Look at anything but tokens. */
    READ,
    /** Analyse, register, scan, acknowledge and delete. */
    WRITE,
    /** Manage tokens. */
    ADMIN;

    List<GrantedAuthority> authorities() {
        return Stream.of(values())
                .filter(role -> role.compareTo(this) <= 0)
                .<GrantedAuthority>map(role -> new SimpleGrantedAuthority(role.name()))
                .toList();
    }
}

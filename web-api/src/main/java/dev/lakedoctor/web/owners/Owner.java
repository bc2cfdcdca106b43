package dev.lakedoctor.web.owners;

/** A team or person, with the number of jobs and of watched tables that it owns. */
record Owner(String name, long jobs, long tables) {}

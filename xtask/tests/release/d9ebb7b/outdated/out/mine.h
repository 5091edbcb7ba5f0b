// A person wrote this, so it stays.

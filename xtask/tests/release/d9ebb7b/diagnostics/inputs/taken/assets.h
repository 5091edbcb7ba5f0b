// A person wrote this.

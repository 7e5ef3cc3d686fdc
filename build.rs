//! `sqlx::migrate!` compiles the migrations in, but cannot see that a new one has been added.

fn main() {
    println!("cargo:rerun-if-changed=migrations");
}

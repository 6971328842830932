import type { Account } from "@/lib/api/types";

export type Role = Account["role"];

/** Each may do all that those before it may. */
export const roles: Role[] = ["user", "moderator", "admin"];

export const roleNames: Record<Role, string> = { user: "User", moderator: "Moderator", admin: "Admin" };

export function atLeast(role: Role, least: Role): boolean {
  return roles.indexOf(role) >= roles.indexOf(least);
}

/** Staff act only on those whom they outrank. */
export function outranks(one: { role: Role }, other: { role: Role }): boolean {
  return !atLeast(other.role, one.role);
}

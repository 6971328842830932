import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { buttonLook } from "@/components/Button";
import { instance } from "@/lib/api/instance";
import { paths } from "@/lib/paths";

export function JoinCard(): ReactNode {
  const location = useLocation();
  return (
    <section className="rounded-card bg-accent-soft p-4">
      <h2 className="text-lg wrap-anywhere">New to {instance.name}?</h2>
      <p className="mt-1 mb-4 text-[0.9375rem]">Follow people you like, and join the conversation.</p>
      <Link to={paths.register(location)} className={`${buttonLook()} w-full`}>
        Create an account
      </Link>
    </section>
  );
}

import type { ReactNode } from "react";
import { Link } from "react-router";
import { buttonLook } from "@/components/Button";
import { instance } from "@/lib/api/instance";
import { useViewer } from "@/lib/auth/me";
import { AuthLayout } from "./AuthLayout";
import { domainRule } from "./registration";
import { SiteRules } from "./SiteRules";

const modes = {
  open: "Registration is open.",
  invite: "You need an invite to join.",
  closed: "This site is not taking new accounts.",
};

export function AboutPage(): ReactNode {
  const me = useViewer();
  const { name, description, registration, loginOnly } = instance;
  const joinable = registration !== "closed";
  const facts = [
    modes[registration],
    joinable && domainRule,
    loginOnly && "Only members can read what is posted here.",
  ];
  const lead = <bdi className="whitespace-pre-line">{description || "Short posts and conversations."}</bdi>;
  return (
    <AuthLayout title={`About ${name}`} lead={lead}>
      <div className="space-y-5">
        <SiteRules />
        <p className="wrap-anywhere">{facts.filter(Boolean).join(" ")}</p>
        <div className="flex flex-wrap gap-2 *:flex-1">
          {!me && joinable && (
            <Link to="/register" className={buttonLook()}>
              Create an account
            </Link>
          )}
          <Link to={me ? "/" : "/login"} className={buttonLook({ variant: "secondary" })}>
            {me ? "Go home" : "Log in"}
          </Link>
        </div>
      </div>
    </AuthLayout>
  );
}

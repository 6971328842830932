package messaging_test

import (
	"testing"

	"github.com/microblog-platform/microblog/apps/test/site"
)

func TestTheCreatorRemovesAndBarsMembers(t *testing.T) {
	t.Parallel()
	s := site.Start(t)
	alice, bob, carol := s.Register("alice"), s.Register("bob"), s.Register("carol")
	members := channel(alice, bob, carol) + "/members"
	bob.Delete(members+"/"+carol.ID).WantProblem(403, "not_the_creator")
	alice.Delete(members + "/" + alice.ID).WantInvalid("userId")
	alice.Delete(members + "/" + maxID).Want(404)

	alice.Delete(members + "/" + carol.ID + "?bar=false").Want(204)
	carol.Get(members).Want(403)
	carol.Post(members, nil).Want(200)

	block(bob, alice)
	for range 2 {
		alice.Delete(members + "/" + bob.ID).Want(204)
	}
	bob.Post(members, nil).WantProblem(403, "barred")
	bob.Delete(members).Want(200).WantField("barred", true)
	carol.WantList(members, "handle", "carol", "alice")
	alice.Delete(members + "/" + bob.ID + "?bar=false").Want(204)
	bob.Post(members, nil).Want(200).WantField("barred", false).WantField("memberCount", 3)

	site.Equal(t, "audit", audited(t, s), []string{"channel.created", "channel.member_removed", "channel.member_removed", "channel.bar_lifted"})
}

func TestSendersEditAndDeleteTheirOwnAndTheCreatorDeletesAny(t *testing.T) {
	t.Parallel()
	s := site.Start(t)
	alice, bob, carol := s.Register("alice"), s.Register("bob"), s.Register("carol")
	general := channel(alice, bob, carol)
	history := general + "/messages"
	typo, rude := history+"/"+send(bob, general, "tpyo"), history+"/"+send(bob, general, "rude")

	bob.Patch(typo, site.Obj{"text": "tpyo"}).Want(200).WantField("editedAt", nil)
	bob.Patch(typo, site.Obj{"text": " "}).WantInvalid("text")
	edited := bob.Patch(typo, site.Obj{"text": "typo "}).Want(200).WantField("text", "typo").Str("editedAt")
	alice.Patch(typo, site.Obj{"text": "mine now"}).WantProblem(403, "not_your_message")
	carol.Delete(rude).WantProblem(403, "not_your_message")
	for range 2 {
		alice.Delete(rude).Want(204)
	}
	bob.Patch(rude, site.Obj{"text": "back"}).Want(404)
	carol.Get(history).WantField("items.0.editedAt", edited).WantField("items.1", nil)
	carol.Get(general).WantField("unreadCount", 1)

	bob.Delete(general + "/members").Want(200)
	bob.Patch(typo, site.Obj{"text": "from outside"}).WantProblem(403, "not_a_member")
	bob.Delete(typo).Want(204)
	carol.WantList(history, "id")
	site.Equal(t, "audit", audited(t, s), []string{"channel.created", "channel.message_removed"})
}

func TestBlocksHideMessagesAndMembersEitherWay(t *testing.T) {
	t.Parallel()
	s := site.Start(t)
	alice, bob, carol := s.Register("alice"), s.Register("bob"), s.Register("carol")
	general := channel(alice, bob, carol)
	send(alice, general, "a")
	bobs := send(bob, general, "b")
	send(carol, general, "c")
	block(bob, carol)

	bob.WantList(general+"/messages?limit=1", "text", "b", "a")
	carol.WantList(general+"/messages?limit=1", "text", "c", "a")
	alice.WantList(general+"/messages", "text", "c", "b", "a")
	bob.WantList(general+"/members", "handle", "bob", "alice")
	carol.WantList(general+"/members", "handle", "carol", "alice")
	carol.Get(general).WantField("unreadCount", 1)
	carol.Delete(general + "/messages/" + bobs).Want(404)

	s.Exec("UPDATE users SET deleted_at = now() WHERE handle = 'bob'")
	alice.WantList(general+"/messages", "text", "c", "a")
	alice.Delete(general + "/messages/" + bobs).Want(204)
}

func audited(t *testing.T, s *site.Site) (actions []string) {
	t.Helper()
	must(t, s.DB.QueryRow(t.Context(), "SELECT array_agg(action ORDER BY id) FROM audit_log WHERE action LIKE 'channel.%'").Scan(&actions))
	return actions
}
